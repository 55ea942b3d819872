// Lays out the document that render_pdf passes as JSON. Line pitch, spacing and line breaking follow Word's,
// because the DOCX takes its table of contents' page numbers from here.
#import "formula.typ": formula
#let doc = json("data.json")
// Apart, so that a function that reads `doc` is the same from one layout to the next, and its results are reused.
#let blocks = doc.remove("blocks")
#let accent = rgb(doc.ACCENT)
#let sans = doc.fonts.titles
#let mono = ("Courier New", "Liberation Mono", "DejaVu Sans Mono")
#let indent = doc.INDENT * 1pt

#set document(title: doc.title, author: doc.author, date: none)
#let margins = ("top", "right", "bottom", "left").zip(doc.layout.margins.map(side => side * 1pt)).to-dict()
#set page(width: doc.layout.page.first() * 1pt, height: doc.layout.page.last() * 1pt, margin: margins)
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
// Marks the last line of a block, for `measure`.
#let end-of(index) = if doc.is_a_measure [#metadata(index)<end>]
#let runs(items, longest: 70) = for run in items {
  let body = if run.formula != "" { math.equation(formula(run.formula)) } else { breakable(run.text, longest) }
  if run.anchor != none {
    body += if run.anchor.block < 0 or doc.is_a_measure { run.anchor.number } else { link(anchor(run.anchor.block), run.anchor.number) }
  }
  if run.code { body = text(font: mono, size: 0.85em, body) }
  if run.bold { body = text(weight: "bold", body) }
  if run.italic { body = text(style: "italic", body) }
  if run.gap { body = highlight(fill: rgb(doc.HIGHLIGHT), body) }
  if run.link != "" { body = link(run.link, text(fill: accent, body)) }
  if run.note != () { footnote(runs(run.note)) } else { body }
}

#let page-of(index) = if doc.is_a_measure { "00" } else { context str(counter(page).at(anchor(index)).first()) }
#let caption(index, it, after: none, ..options) = spaced("caption", ..options, align(center, text(style: "italic")[
  #metadata(index)#anchor(index)#(it.label + " " + it.anchor.number + " – " + it.text)#after
]))

#show heading: it => spaced("h" + str(calc.min(it.level, 3)), sticky: true, text(font: sans, fill: accent, weight: "bold", it.body))
#let title(index, it) = {
  if it.new_page {
    pagebreak(weak: true)
    v(doc.looks.h1.before * 1pt)
  }
  let numbered = if it.number == "" { it.text } else { it.number + "\u{2002}" + it.text }
  [#heading(level: it.level, breakable(numbered, 45) + end-of(index))#anchor(index)]
}

#let contents(it, after) = for (index, level, number, words) in it.entries {
  let line = text(weight: if level == 1 { "bold" } else { "regular" }, {
    if number != "" { number + "\u{2002}" }
    breakable(words, 50)
    box(width: 1fr, inset: (x: 2pt), std.line(length: 100%, stroke: (thickness: 0.9pt, cap: "round", dash: (0pt, 3pt))))
    page-of(index)
    if index == it.entries.last().first() { after }
  })
  spaced(if level == 1 { "toc1" } else { "toc2" }, inset: (left: calc.max(0, level - 1) * indent * 0.7), if doc.is_a_measure { line } else { link(anchor(index), line) })
}

#let grid-of(index, it) = {
  let is-chart = it.filled.len() > 0
  let look = if it.small { "small" } else { "cell" }
  let cell(items, x, y) = {
    let fits = calc.max(3, int(it.widths.at(x) / doc.looks.at(look).size * 2))
    let body = text(weight: if y == 0 { "bold" } else { "regular" }, if items == () { "\u{a0}" } else { runs(items, longest: fits) })
    let is-last = y == it.rows.len() - 1
    table.cell(breakable: y in it.long_rows, lettered(look, body + if is-last { end-of(index) }))
  }
  let rows = it.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, items)) => cell(items, x, y)))
  caption(index, it.caption, sticky: true)
  block(below: 12pt, breakable: not it.stays_whole, table(
    columns: it.widths.map(width => width * 1pt),
    stroke: 0.5pt + rgb(doc.RULE),
    align: (x, _) => if is-chart and x > 0 { center } else { left },
    inset: (x, _) => (x: if is-chart and x > 0 { 0pt } else { doc.CELL_PADDING * 1pt }, y: doc.looks.at(look).before * 1pt + 0.25pt),
    fill: (x, y) => if y == 0 { rgb(doc.SHADE) } else if is-chart and it.filled.at(y).at(x) { accent },
    table.header(repeat: 0 not in it.long_rows, ..rows.first()),
    ..rows.slice(1).flatten(),
  ))
}

#let picture(it) = {
  let size = (width: it.width * 1pt, height: it.height * 1pt)
  if doc.is_a_measure { block(..size) } else { image(it.data, format: it.format.replace("jpeg", "jpg"), ..size) }
}
#let figure-of(index, it) = {
  block(width: 100%, above: 8pt, sticky: true, align(center, picture(it)))
  caption(index, it.caption, after: end-of(index))
}
// The pictures stand on one line, and their captions start on the next.
#let pair-of(index) = {
  let both = (index, index + 1).map(index => (index, blocks.at(index)))
  block(above: 8pt, below: doc.looks.caption.after * 1pt, breakable: false, grid(
    columns: (1fr, 1fr), row-gutter: doc.looks.caption.before * 1pt,
    ..both.map(((_, it)) => align(center + bottom, picture(it))),
    ..both.map(((index, it)) => pad(x: doc.CELL_PADDING * 1pt, caption(index, it.caption, after: end-of(index)))),
  ))
}

#let code-of(index, it) = {
  if it.caption != none { caption(index, it.caption, sticky: true, below: 4pt) }
  let pieces = it.runs.map(run => text(
    fill: if run.colour == "" { black } else { rgb(run.colour) },
    run.text.replace(" ", "\u{a0}").split("\n").join("\u{a0}" + linebreak(), default: ""),
  ))
  spaced("code", fill: rgb(doc.SHADE), below: 8pt, text(font: mono, pieces.join() + "\u{a0}" + end-of(index)))
}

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
    block(height: 70pt, cover.logos.map(logo => box(height: 65pt, align(horizon, picture(logo)))).join(h(36pt)))
    for (rank, line) in cover.school.enumerate() {
      block(above: 12pt, text(size: 13pt, weight: if rank == 0 { "bold" } else { "regular" }, runs(line, longest: 40)))
    }
    v(2fr)
    text(size: 15pt, fill: accent, tracking: 1.5pt, upper(cover.kind))
    v(22pt)
    let size = if cover.title.first().text.clusters().len() > doc.LONG_TITLE { 20pt } else { 26pt }
    block(width: 100%, inset: (y: 22pt), stroke: (y: 1pt + accent), text(size: size, weight: "bold", fill: accent, runs(cover.title, longest: 28)))
    v(30pt)
    text(size: 18pt, runs(cover.student, longest: 40))
    v(3fr)
    set text(size: 11pt)
    grid(columns: (2fr, 3fr), align: (right, left), column-gutter: 14pt, row-gutter: 13pt,
      ..cover.facts.map(((name, value)) => (text(weight: "bold", fill: accent, name), runs(value, longest: 40))).flatten())
    v(1fr)
    block(text(size: 12pt, weight: "bold", fill: accent, cover.year))
    block(above: 14pt, text(size: 10pt, style: "italic", cover.confidentiality))
  }))
}

#set page(header: align(right, text(font: sans, size: doc.looks.header.size * 1pt, fill: rgb(doc.GREY), doc.header)), header-ascent: 35%)
#set page(footer: if doc.page_numbers { context align(center, text(size: 10pt, counter(page).display())) })

#for (index, it) in blocks.enumerate() {
  let end = end-of(index)
  if it.type == "Heading" {
    title(index, it)
  } else if it.type == "Prose" {
    let body = par(justify: not it.ragged, text(style: if it.quote { "italic" } else { "normal" }, runs(it.runs)) + end)
    let space = if it.is_tight { (below: doc.TIGHT_SPACE * 1pt) } else { (:) }
    spaced("body", sticky: it.leads_in, ..space, inset: (x: if it.quote { indent } else { 0pt }), body)
  } else if it.type == "Item" {
    let marker = box(width: 0pt, move(dx: -indent * 0.75, box(width: indent * 2, it.marker)))
    spaced("item", inset: (left: (it.depth + 1) * indent), par(marker + runs(it.runs, longest: 60) + end))
  } else if it.type == "Code" {
    code-of(index, it)
  } else if it.type == "Formula" {
    block(width: 100%, above: 10pt, below: 12pt, math.equation(block: true, formula(it.formula)) + end)
  } else if it.type == "Place" {
    let frame = (height: doc.PLACE_HEIGHT * 1pt, stroke: (paint: rgb(doc.RULE), dash: "dashed"), inset: 20pt)
    block(width: 100%, above: 8pt, sticky: true, breakable: false, ..frame, align(center + horizon, lettered("cell", runs(it.runs))))
    caption(index, it.caption, after: end)
  } else if it.type == "Table" {
    grid-of(index, it)
  } else if it.type == "Contents" {
    contents(it, end)
  } else if it.is_turned {
    page(flipped: true, align(horizon, figure-of(index, it)))
  } else if it.has_neighbour {
    pair-of(index)
  } else if not blocks.at(index - 1).at("has_neighbour", default: false) {
    figure-of(index, it)
  }
}

#if doc.is_a_measure {
  let listed = blocks.enumerate().filter(((_, it)) => it.type == "Heading" or it.at("caption", default: none) != none)
  context [#metadata((
    query(<end>).map(mark => (mark.value, mark.location().page(), mark.location().position().y.pt())),
    listed.map(((index, _)) => (index, locate(anchor(index)).page())),
  ))<measure>]
}
