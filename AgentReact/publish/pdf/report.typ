// Lays out the document that render_pdf passes as JSON. Line pitch, spacing and line breaking follow Word's,
// because the DOCX takes its table of contents' page numbers from here.
#import "formula.typ": formula
#let doc = json(bytes(sys.inputs.data))
#let accent = rgb(doc.ACCENT)
#let sans = doc.fonts.titles
#let mono = ("Courier New", "Liberation Mono", "DejaVu Sans Mono")
#let indent = doc.INDENT * 1pt

#set document(title: doc.title, author: doc.author, date: none)
#let margins = ("top", "right", "bottom", "left").zip(doc.layout.margins.map(side => side * 1pt)).to-dict()
#set page(width: doc.page.first() * 1pt, height: doc.page.last() * 1pt, margin: margins)
#set text(font: doc.fonts.text, size: doc.layout.size * 1pt, lang: doc.language, hyphenate: false, ligatures: false, overhang: false)
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
#show footnote.entry: set text(size: 9pt, top-edge: 9pt, bottom-edge: -2pt, weight: "regular", style: "normal")
#set footnote.entry(gap: 1pt)

#let lettered(name, body) = {
  let look = doc.looks.at(name)
  set text(size: look.size * 1pt, top-edge: look.pitch * 0.78pt, bottom-edge: look.pitch * -0.22pt)
  body
}
#let spaced(name, body, ..options) = {
  let look = doc.looks.at(name)
  block(width: 100%, above: look.before * 1pt, below: look.after * 1pt, ..options, lettered(name, body))
}
// A word too long for its line may break anywhere.
#let breakable(words, longest) = words.replace(regex("\\S{" + str(longest) + ",}"), found => found.text.clusters().join("\u{200b}"))

#let anchor(index) = label("block-" + str(index))
#let runs(items, longest: 70) = for run in items {
  let body = if run.formula != "" { math.equation(formula(run.formula)) } else { breakable(run.text, longest) }
  if run.anchor != none {
    body += if run.anchor.block < 0 { run.anchor.number } else { link(anchor(run.anchor.block), run.anchor.number) }
  }
  if run.code { body = text(font: mono, size: 0.85em, body) }
  if run.bold { body = text(weight: "bold", body) }
  if run.italic { body = text(style: "italic", body) }
  if run.gap { body = highlight(fill: rgb(doc.HIGHLIGHT), body) }
  if run.link != "" { body = link(run.link, text(fill: accent, body)) }
  if run.note != () { footnote(runs(run.note)) } else { body }
}

#let page-of(index) = counter(page).at(anchor(index)).first()
#let caption(index, it, ..options) = spaced("caption", ..options, align(center, text(style: "italic")[
  #metadata(index)#anchor(index)#(it.label + " " + it.anchor.number + " – " + it.text)
]))

#show heading: it => spaced("h" + str(calc.min(it.level, 3)), sticky: true, text(font: sans, fill: accent, weight: "bold", it.body))
#let title(index, it) = {
  if it.new_page {
    pagebreak(weak: true)
    v(doc.looks.h1.before * 1pt)
  }
  let numbered = if it.number == "" { it.text } else { it.number + "\u{2002}" + it.text }
  [#heading(level: it.level, breakable(numbered, 45))#anchor(index)]
}

#let contents(it) = for (index, level, number, words) in it.entries {
  let line = text(weight: if level == 1 { "bold" } else { "regular" }, {
    if number != "" { number + "\u{2002}" }
    breakable(words, 50)
    box(width: 1fr, inset: (x: 2pt), std.line(length: 100%, stroke: (thickness: 0.9pt, cap: "round", dash: (0pt, 3pt))))
    context str(page-of(index))
  })
  spaced(if level == 1 { "toc1" } else { "toc2" }, inset: (left: calc.max(0, level - 1) * indent * 0.7), link(anchor(index), line))
}

#let grid-of(index, it) = {
  let is-chart = it.filled.len() > 0
  let look = if it.small { "small" } else { "cell" }
  let cell(items, x, y) = {
    let fits = calc.max(3, int(it.widths.at(x) / doc.looks.at(look).size * 2))
    let body = text(weight: if y == 0 { "bold" } else { "regular" }, if items == () { "\u{a0}" } else { runs(items, longest: fits) })
    table.cell(breakable: y in it.long_rows, lettered(look, body))
  }
  let rows = it.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, items)) => cell(items, x, y)))
  caption(index, it.caption, sticky: true)
  let characters = it.rows.flatten().map(run => run.text.len()).sum(default: 0)
  block(below: 12pt, breakable: it.rows.len() > doc.WHOLE_TABLE_ROWS or characters > 1500 or it.long_rows != (), table(
    columns: it.widths.map(width => width * 1pt),
    stroke: 0.5pt + rgb(doc.RULE),
    align: (x, _) => if is-chart and x > 0 { center } else { left },
    inset: (x, _) => (x: if is-chart and x > 0 { 0pt } else { doc.CELL_PADDING * 1pt }, y: doc.looks.at(look).before * 1pt + 0.25pt),
    fill: (x, y) => if y == 0 { rgb(doc.SHADE) } else if is-chart and it.filled.at(y).at(x) { accent },
    table.header(repeat: 0 not in it.long_rows, ..rows.first()),
    ..rows.slice(1).flatten(),
  ))
}

#let picture(it) = image(it.data, format: if it.format == "jpeg" { "jpg" } else { it.format }, width: it.width * 1pt, height: it.height * 1pt)

#if doc.school_cover != () {
  set par(leading: 0.65em)
  let sides = (left: left, center: center, right: right)
  page(for line in doc.school_cover {
    if line.runs == () and line.pictures == () { v(1fr) } else {
      let logos = line.pictures.map(logo => box(picture(logo))).join(h(24pt))
      block(width: 100%, below: 1em, align(sides.at(line.align), logos + text(size: line.size * 1pt, runs(line.runs, longest: 40))))
    }
  } + v(1fr))
} else if doc.cover != none {
  let cover = doc.cover
  set par(leading: 0.65em)
  set text(font: sans)
  page(align(center, {
    block(height: 70pt, cover.logos.map(logo => box(picture(logo))).join(h(24pt)))
    v(2fr)
    text(size: 15pt, fill: accent, upper(cover.kind))
    v(22pt)
    let size = if cover.title.first().text.len() > 150 { 18pt } else { 26pt }
    block(width: 100%, inset: (y: 22pt), stroke: (y: 1pt + accent), text(size: size, weight: "bold", fill: accent, runs(cover.title, longest: 28)))
    v(30pt)
    text(size: 18pt, runs(cover.student, longest: 40))
    v(3fr)
    set text(size: 11pt)
    grid(columns: (2fr, 3fr), align: (right, left), column-gutter: 14pt, row-gutter: 13pt,
      ..cover.facts.map(((name, value)) => (text(weight: "bold", fill: accent, name), runs(value, longest: 40))).flatten())
    v(1fr)
    text(size: 10pt, style: "italic", cover.confidentiality)
  }))
}

#set page(header: text(size: 9pt, doc.header))
#set page(footer: if doc.page_numbers { context align(center, text(size: 10pt, counter(page).display())) })

#for (index, it) in doc.blocks.enumerate() {
  if it.type == "Heading" {
    title(index, it)
  } else if it.type == "Prose" {
    let body = par(justify: not it.ragged, text(style: if it.quote { "italic" } else { "normal" }, runs(it.runs)))
    spaced("body", sticky: it.leads_in, inset: (x: if it.quote { indent } else { 0pt }), body)
  } else if it.type == "Item" {
    spaced("item", inset: (left: (it.depth + 1) * indent), par(box(width: 0pt, move(dx: -indent * 0.75, box(width: indent * 2, it.marker))) + runs(it.runs, longest: 60)))
  } else if it.type == "Code" {
    let rows = it.text.split("\n").map(row => row.replace(" ", "\u{a0}") + "\u{a0}").join(linebreak())
    spaced("code", fill: rgb(doc.SHADE), below: 8pt, text(font: mono, rows))
  } else if it.type == "Formula" {
    block(width: 100%, above: 10pt, below: 12pt, math.equation(block: true, formula(it.formula)))
  } else if it.type == "Place" {
    let frame = (height: doc.PLACE_HEIGHT * 1pt, stroke: (paint: rgb(doc.RULE), dash: "dashed"), inset: 20pt)
    block(width: 100%, above: 8pt, sticky: true, breakable: false, ..frame, align(center + horizon, lettered("cell", runs(it.runs))))
    caption(index, it.caption)
  } else if it.type == "Table" {
    grid-of(index, it)
  } else if it.type == "Picture" {
    block(width: 100%, above: 8pt, sticky: true, align(center, picture(it)))
    caption(index, it.caption)
  } else {
    contents(it)
  }
}

#metadata(none)#anchor(doc.blocks.len())
#let placed = doc.blocks.enumerate().filter(((_, it)) => it.type in ("Heading", "Table", "Picture", "Place")).map(array.first)
// Each one's page, and how far down it is; then the same for the end.
#context [#metadata((placed + (doc.blocks.len(),)).map(index => (index, page-of(index), locate(anchor(index)).position().y.pt())))<places>]
