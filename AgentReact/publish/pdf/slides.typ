// The slides, from the boxes and sizes that the PPTX has too.
#let doc = json(bytes(sys.inputs.data))
#let accent = rgb(doc.ACCENT)
#set document(title: doc.title, author: doc.author, date: none)
#set page(width: doc.WIDTH * 1pt, height: doc.HEIGHT * 1pt, margin: 0pt)
#set text(font: doc.fonts, lang: doc.language, hyphenate: false, ligatures: false, top-edge: 0.95em, bottom-edge: -0.25em)
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")

#let at(box, body, ..options) = place(dx: box.x * 1pt, dy: box.y * 1pt, block(width: box.width * 1pt, height: box.height * 1pt, ..options, body))
#let runs(items) = for run in items {
  let body = run.text.replace(regex("\\S{24,}"), found => found.text.clusters().join("\u{200b}"))
  if run.code { body = text(font: ("Courier New", "Liberation Mono", "DejaVu Sans Mono"), body) }
  if run.bold { body = text(weight: "bold", body) }
  if run.italic { body = text(style: "italic", body) }
  if run.gap { body = highlight(fill: rgb(doc.HIGHLIGHT), body) }
  if run.link != "" { link(run.link, text(fill: accent, body)) } else { body }
}

#let lines(it) = {
  let is-a-title = it.role in ("title", "cover")
  let side = if it.role in ("key", "caption") { center } else { left }
  let height = if is-a-title { bottom } else if it.role == "caption" or it.is_at_the_top { top } else { horizon }
  set text(weight: if is-a-title { "bold" } else { "regular" })
  at(it.box, align(height, stack(spacing: doc.SPACE * it.size * 1pt, ..it.lines.map(line => {
    set text(size: it.size * line.scale * 1pt, fill: if is-a-title or line.scale > 1 { accent } else { black })
    let margin = (line.depth * doc.INDENT * 1pt, if line.marker == "" { 0pt } else { doc.INDENT * 1pt }, 1fr)
    grid(columns: margin, align: top + side, [], line.marker, runs(line.runs))
  }))))
}

#let cells(it) = at(it.box, text(size: it.size * 1pt, table(
  columns: it.widths.map(one => one * 1pt), rows: it.heights.map(one => one * 1pt), inset: (x: doc.PADDING * 1pt, y: 0pt),
  align: horizon, stroke: white, fill: (_, y) => if y == 0 { accent } else if calc.odd(y) { rgb(doc.SHADE) },
  ..it.rows.first().map(cell => text(fill: white, weight: "bold", runs(cell))), ..it.rows.slice(1).join(default: ()).map(runs),
)))

#for (number, slide) in doc.slides.enumerate() {
  page({
    at(slide.rule, [], fill: rgb(doc.rule_colour))
    for it in slide.items {
      if "lines" in it { lines(it) } else if "rows" in it { cells(it) } else {
        at(it.box, image(it.picture.data, format: it.picture.format.replace("jpeg", "jpg"), width: 100%, height: 100%, fit: "contain"))
      }
    }
    set text(size: 12pt, fill: luma(120))
    if number > 0 {
      at(doc.footer, align(horizon, slide.footer))
      at(doc.number, align(horizon + right, str(number + 1)))
    }
  })
}
