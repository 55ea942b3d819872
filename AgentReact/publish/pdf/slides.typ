// The slides, from the boxes and sizes that the PPTX has too.
#let doc = json("data.json")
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

#let lines(it, is-at-the-top) = {
  let is-a-title = it.role in ("title", "cover")
  let side = if it.role in doc.CENTRED { center } else { left }
  let height = if is-a-title { bottom } else if it.role in ("caption", "card") or is-at-the-top { top } else { horizon }
  let ink = if it.role in ("cover", "badge") { white } else if it.role in ("title", "statement") { accent } else { black }
  let ground = if it.fill == "" { (:) } else { (fill: rgb(it.fill), inset: if it.role == "badge" { 0pt } else { doc.CARD_PADDING * 1pt }) }
  set text(weight: if is-a-title { "bold" } else { "regular" })
  at(it.box, ..ground, align(height, stack(spacing: doc.SPACE * it.size * 1pt, ..it.lines.map(line => {
    set text(size: it.size * line.scale * 1pt, fill: if line.scale > 1 { accent } else { ink })
    let margin = (line.depth * doc.INDENT * 1pt, if line.marker == "" { 0pt } else { doc.INDENT * 1pt }, 1fr)
    grid(columns: margin, align: top + side, [], line.marker, runs(line.runs))
  }))))
}

#let cells(it) = at(it.box, text(size: it.size * 1pt, table(
  columns: it.widths.map(one => one * 1pt), rows: it.heights.map(one => one * 1pt), inset: (x: doc.PADDING * 1pt, y: 0pt),
  align: horizon, stroke: (_, y) => (bottom: if y == 0 { 2pt + accent } else { 0.75pt + rgb(doc.RULE) }),
  ..it.rows.first().map(cell => text(fill: accent, weight: "bold", runs(cell))), ..it.rows.slice(1).join(default: ()).map(runs),
)))

#for (number, slide) in doc.slides.enumerate() {
  page({
    if slide.is_a_cover { at(doc.band, [], fill: accent) }
    at(if slide.is_a_cover { doc.cover_rule } else { doc.rule }, [], fill: rgb(doc.rule_colour))
    for it in slide.items {
      if "lines" in it { lines(it, slide.is_a_cover) } else if "rows" in it { cells(it) } else {
        at(it.box, image(it.picture.data, format: it.picture.format.replace("jpeg", "jpg"), width: 100%, height: 100%, fit: "contain"))
      }
    }
    set text(size: 11pt, fill: luma(120))
    if not slide.is_a_cover {
      at(doc.footer, align(horizon, slide.footer))
      at(doc.number, align(horizon + right, str(number + 1)))
    }
  })
}
