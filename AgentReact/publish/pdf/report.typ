// Lays out the document that render_pdf passes as JSON. Line pitch, spacing and line breaking follow Word's,
// because the DOCX takes its table of contents' page numbers from here.
#let doc = json(bytes(sys.inputs.document))
#let accent = rgb(doc.ACCENT)
#let serif = ("Times New Roman", "Liberation Serif", "Libertinus Serif")
#let sans = ("Arial", "Liberation Sans", "Libertinus Serif")
#let mono = ("Courier New", "Liberation Mono", "DejaVu Sans Mono")
#let indent = doc.INDENT * 1pt

#set document(title: doc.title, author: doc.author, date: none)
#set page(width: doc.PAGE_WIDTH * 1pt, height: doc.PAGE_HEIGHT * 1pt, margin: doc.MARGIN * 1pt)
#set text(font: serif, size: 12pt, lang: doc.language, hyphenate: false, ligatures: false, overhang: false)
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

#let runs(items, longest: 70) = for run in items {
  let body = breakable(run.text, longest)
  if run.code { body = text(font: mono, size: 0.85em, body) }
  if run.bold { body = text(weight: "bold", body) }
  if run.italic { body = text(style: "italic", body) }
  if run.gap { body = highlight(fill: rgb(doc.HIGHLIGHT), body) }
  if run.link != "" { body = link(run.link, text(fill: accent, body)) }
  if run.footnote { footnote(body) } else { body }
}

#let anchor(index) = label("block-" + str(index))
#let page-of(index) = counter(page).at(anchor(index)).first()
#let caption(index, it, ..options) = spaced("caption", ..options, align(center, text(style: "italic")[
  #metadata(index)#anchor(index)#(it.label + " " + str(it.number) + " – " + it.text)
]))

#show heading: it => spaced("h" + str(calc.min(it.level, 3)), sticky: true, text(font: sans, fill: accent, weight: "bold", it.body))
#let title(index, it) = {
  if it.new_page {
    [#metadata(index)<break>]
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
    table.cell(breakable: items.map(run => run.text.len()).sum(default: 0) > 600, lettered(look, body))
  }
  let rows = it.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, items)) => cell(items, x, y)))
  caption(index, it.caption, sticky: true)
  let characters = it.rows.flatten().map(run => run.text.len()).sum(default: 0)
  block(below: 12pt, breakable: it.rows.len() > doc.WHOLE_TABLE_ROWS or characters > 1500, table(
    columns: it.widths.map(width => width * 1pt),
    stroke: 0.5pt + rgb(doc.RULE),
    align: (x, _) => if is-chart and x > 0 { center } else { left },
    inset: (x, _) => (x: if is-chart and x > 0 { 0pt } else { doc.CELL_PADDING * 1pt }, y: doc.looks.at(look).before * 1pt + 0.25pt),
    fill: (x, y) => if y == 0 { rgb(doc.SHADE) } else if is-chart and it.filled.at(y).at(x) { accent },
    table.header(..rows.first()),
    ..rows.slice(1).flatten(),
  ))
}

#let picture(it) = image(it.data, format: if it.format == "jpeg" { "jpg" } else { it.format }, width: it.width * 1pt, height: it.height * 1pt)

#if doc.cover != none {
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

#set page(footer: if doc.page_numbers { context align(center, text(size: 10pt, counter(page).display())) })

#for (index, it) in doc.blocks.enumerate() {
  if it.type == "Heading" {
    title(index, it)
  } else if it.type == "Prose" {
    let body = par(justify: not it.ragged, text(style: if it.quote { "italic" } else { "normal" }, runs(it.runs)))
    spaced("body", inset: (x: if it.quote { indent } else { 0pt }), body)
  } else if it.type == "Item" {
    spaced("item", inset: (left: (it.depth + 1) * indent), par(box(width: 0pt, move(dx: -indent * 0.75, box(width: indent * 2, it.marker))) + runs(it.runs, longest: 60)))
  } else if it.type == "Code" {
    let rows = it.text.split("\n").map(row => row.replace(" ", "\u{a0}") + "\u{a0}").join(linebreak())
    spaced("code", fill: rgb(doc.SHADE), below: 8pt, text(font: mono, rows))
  } else if it.type == "Table" {
    grid-of(index, it)
  } else if it.type == "Picture" {
    block(width: 100%, above: 8pt, sticky: true, align(center, picture(it)))
    caption(index, it.caption)
  } else {
    contents(it)
  }
}

#let placed = doc.blocks.enumerate().filter(((_, it)) => it.type in ("Heading", "Table", "Picture"))
#context [#metadata((
  pages: placed.map(((index, _)) => (index, page-of(index))),
  // How far down the page each page break comes.
  breaks: query(<break>).map(it => (it.value, it.location().position().y.pt())),
))<layout>]
