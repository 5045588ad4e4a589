// The look of every PDF. Its words arrive as JSON strings, which Typst never reads as markup.
#let doc = json(bytes(sys.inputs.document))

#let fallbacks = (
  "Noto Serif", "Noto Naskh Arabic", "Noto Serif Hebrew", "Noto Sans Devanagari", "Noto Sans Thai",
  "Noto Emoji", "Noto Sans Symbols2", "Droid Sans Fallback",
)
#let serif = ("Source Serif 4", "Source Sans 3") + fallbacks
#let sans = ("Source Sans 3", "Source Serif 4") + fallbacks
#let ink = rgb("#1b1f24")
#let accent = rgb("#1f3a5f")
#let muted = rgb("#525b66")
#let rule = rgb("#c5cbd3")
#let tint = rgb("#f1f4f7")
#let indent = 32pt
#let measure = 450pt
#let side = (if doc.paper == "a4" { 210mm } else { 8.5in } - measure) / 2

// U+200B marks where a long token may break. It is left out, so that copied text is as written.
#let plain(words) = words.split("\u{200B}").intersperse(box()).sum()
#let small(body, size: 8.5pt) = {
  set text(font: sans, size: size, hyphenate: false)
  set par(justify: false, leading: 0.5em, spacing: 0.8em)
  body
}

#set document(..doc.metadata)
#set text(font: serif, size: 10pt, fill: ink, lang: "en", region: "gb", hyphenate: false)
#set text(ligatures: false, overhang: false)
#set par(leading: 0.62em, spacing: 0.95em)
#set block(spacing: 1.05em)
#set strong(delta: 200)
#set page(
  paper: doc.paper,
  margin: (x: side, top: 62pt, bottom: 64pt),
  footer: context small(size: 8pt, {
    set text(fill: muted)
    let pages = [Page #counter(page).display() of #counter(page).final().first()]
    block(width: 100%, stroke: (top: 0.4pt + rule), inset: (top: 6pt), {
      doc.reference + h(1fr) + doc.edition + h(1.6em) + pages
    })
  }),
  header: context {
    // The chapter that runs on from the page before. The summary, which is the first, has none.
    let begun = query(heading.where(level: 1, outlined: true).before(here()))
    let opens = query(heading.where(level: 1).after(here())).any(
      next => next.location().page() == here().page() and next.location().position().y < 90pt,
    )
    if begun.len() > 1 and not opens {
      align(right, small(size: 8pt, text(fill: muted, begun.last().supplement)))
    }
  },
  foreground: if doc.watermark != "" {
    let faint = rgb(120, 128, 140, 13%)
    pdf.artifact(rotate(-50deg, text(font: sans, size: 130pt, fill: faint, doc.watermark)))
  },
)

#show heading: set text(font: sans, weight: 600, fill: accent)
#show heading.where(level: 1): set text(size: 14pt)
#show heading.where(level: 1): set block(above: 1.6em, below: 0.8em)
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.7em, inset: (left: indent))
#show heading.where(level: 3): set text(size: 10pt, fill: ink)
#show heading.where(level: 3): set block(above: 1.5em, below: 0.8em, inset: (left: indent))
#show heading.where(level: 4): set text(size: 10pt, fill: muted)
#show heading.where(level: 4): set block(above: 1.3em, below: 0.7em, inset: (left: indent))

#let is-appendix(number) = number.match(regex("^[A-Z]")) != none
#let hanging(label, body) = par(hanging-indent: indent, box(width: indent, label) + body)
#let indented(body) = pad(left: indent, body)
#let caption(node) = block(sticky: true, above: 1.5em, below: 0.6em, small(size: 9pt, {
  text(weight: 600, fill: accent, node.number) + h(0.7em) + text(weight: 600, plain(node.caption))
}))
#let note(node) = if node.note != "" {
  block(above: 0.65em, below: 1.5em, small(text(fill: muted, plain(node.note))))
} else { v(1.5em, weak: true) }

#let facts(items, label: 96pt) = small(size: 9pt, table(
  columns: (label, 1fr), stroke: none, inset: (left: 0pt, right: 8pt, y: 3.4pt),
  ..items.map(((name, value)) => (text(fill: muted, plain(name)), plain(value))).flatten(),
))

#let grid-of(data, note) = {
  let count = data.widths.len()
  let cell((column, words)) = if data.digest.at(column) {
    plain(words.slice(0, -64)) + text(size: 7.5pt, fill: muted, words.slice(-64))
  } else { plain(words) }
  let headings = data.headings.map(words => text(weight: 600, plain(words)))
  let rows = data.cells.chunks(count).map(row => row.enumerate().map(cell))
  let columns = data.widths.map(width => width * 1fr)
  let short = rows.len() <= 16 and data.cells.map(str.len).sum() < 1500
  if note != "" {
    let inset = (x: 0pt, top: 6pt, bottom: 0pt)
    let words = text(fill: muted, plain(note))
    rows.push((table.cell(colspan: count, stroke: (bottom: none), align: left, inset: inset, words),))
  }
  // An unseen column ties the first rows together, and the last, so that none is alone on a page.
  if rows.len() > 16 and (data.cells.slice(0, 3 * count) + data.cells.slice(-3 * count)).map(str.len).sum() + note.len() < 2500 {
    let tie(rows) = table.cell(rowspan: rows, breakable: false, inset: 0pt, stroke: none, [])
    columns.push(0pt)
    headings.push(tie(1))
    let tied(three) = (three.first() + (tie(3),),) + three.slice(1)
    rows = tied(rows.slice(0, 3)) + rows.slice(3, -3).map(row => row + (tie(1),)) + tied(rows.slice(-3))
  }
  let across(x) = if data.numeric.at(x, default: false) { right } else { left }
  block(breakable: not short, below: 1.5em, small(size: data.size * 1pt, table(
    columns: columns,
    align: (x, y) => across(x) + if y == 0 { bottom } else { top },
    inset: (x, y) => (left: data.margins.at(x, default: 0) * 1pt, right: data.margins.first() * 1pt, y: 3.6pt),
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + ink } else { 0.3pt + rule }),
    fill: (x, y) => if y == 0 { tint },
    table.header(..headings),
    ..rows.flatten(),
  )))
}

// Shading for is underlined, and shading against is dotted, so that both survive a photocopier.
#let shaded((words, depth, scored)) = if not scored {
  text(fill: muted, [‹#plain(words)›])
} else if depth == 0 { plain(words) } else {
  let colour = rgb(doc.shades.at(if depth > 0 { 0 } else { 1 }))
  let dash = if depth > 0 { "solid" } else { "densely-dotted" }
  let line = (paint: ink, thickness: 0.25pt + 0.17pt * calc.abs(depth), dash: dash)
  highlight(
    fill: colour.lighten(95% - 19% * calc.abs(depth)),
    underline(stroke: line, offset: 2.2pt, evade: false, plain(words)),
  )
}

// Identical wording is underlined, and a notable word is bold too, for the same reason.
#let matched((words, weight)) = if weight == 0 { plain(words) } else {
  text(weight: if weight == 1 { 600 } else { 400 }, shaded((words, if weight == 1 { -3 } else { 1 }, true)))
}

#let draw = (
  comparison: node => {
    caption(node)
    block(sticky: true, spacing: 0.7em, small[
      Key: #matched(("word for word", 0.5))#if node.notable [, #matched(("shared spelling or rare word", 1))].
    ])
    let cell(extract) = table.cell(breakable: extract.runs.map(run => run.first().len()).sum(default: 0) > 900,
      stroke: (top: if extract.place != "" { 0.3pt + rule }), {
      if extract.place != "" { block(sticky: true, below: 0.7em, small(size: 8pt, text(fill: muted, plain(extract.place)))) }
      set text(size: 9pt)
      par(leading: 0.75em, extract.runs.map(matched).sum(default: []))
    })
    table(
      columns: (1fr, 1fr), inset: (x: 7pt, y: 5pt), fill: (x, y) => if y == 0 { tint }, stroke: none,
      table.header(..node.headings.map(name => small(text(weight: 600, plain(name))))),
      table.vline(x: 1, stroke: 0.3pt + rule),
      ..node.rows.flatten().map(cell),
      table.hline(stroke: 0.3pt + rule),
    )
    note(node)
  },
  text: node => {
    caption(node)
    set text(size: 9pt)
    set par(leading: 0.45em)
    // An unseen column ties the first lines together, and the last, as in a table.
    let count = node.lines.len()
    let tie(place) = {
      let tied = count > 16 and (place < 3 or place >= count - 3)
      if not tied { ([],) } else if place in (0, count - 3) { (grid.cell(rowspan: 3, breakable: false, []),) }
    }
    let row((place, (number, words, label, _))) = (
      small(size: 8pt, text(fill: muted, number)), plain(words), small(size: 7pt, text(fill: muted, label)),
    ) + tie(place)
    block(above: 0.6em, breakable: node.lines.len() > 16, sticky: node.note != "" and node.lines.len() <= 16, stroke: (y: 0.3pt + rule), inset: (y: 4pt), grid(
      columns: (indent, 1fr, auto, 0pt), align: (left + top, left + top, right + top, left),
      inset: (x, y) => (top: if y > 0 and node.lines.at(y).last() { 6pt } else { 2.4pt }, bottom: 2.4pt),
      ..node.lines.enumerate().map(row).flatten(),
    ))
    note(node)
  },
  examples: node => {
    let named = node.rows.any(row => row.first() != "")
    // A feature's name spans its examples, which keeps them on one page.
    let span(place) = {
      let rest = node.rows.slice(place + 1)
      1 + (rest + (("next",),)).position(row => row.first() != "")
    }
    let row((place, (feature, source, before, match, after))) = (
      ..if feature != "" { (grid.cell(rowspan: span(place), breakable: false, small(plain(feature))),) },
      ..(
        small(text(fill: muted, plain(source))),
        text(size: 9pt, plain(before) + highlight(fill: tint, extent: 1pt, strong(plain(match))) + plain(after)),
      ).map(cell => grid.cell(breakable: false, cell)),
    )
    set par(leading: 0.5em)
    block(breakable: node.rows.len() > 14, pad(left: if named { 0pt } else { indent }, grid(
      columns: (..if named { (2fr,) }, 2.4fr, 5fr), inset: (right: 8pt, y: 3pt),
      stroke: (x, y) => (top: if y == 0 or node.rows.at(y).first() != "" { 0.3pt + rule }),
      ..node.rows.enumerate().map(row).flatten(),
    )))
  },
  heading: node => {
    let words = plain(node.text)
    let number = if node.number != "" { (..) => node.number }
    let running = if is-appendix(node.number) [Appendix #node.number: #words] else { words }
    heading(level: node.level, numbering: number, supplement: running, words)
  },
  paragraph: node => {
    let words = plain(node.text)
    let body = (
      plain: words,
      key: strong(words),
      caution: text(font: sans, weight: 600)[Caution. ] + words,
      aside: text(size: 9pt, fill: muted, words),
    ).at(node.tone)
    hanging(text(font: sans, size: 8.5pt, fill: muted, node.number), body)
  },
  bullets: node => {
    if node.caption != "" { block(sticky: true, below: 0.8em, indented(emph(plain(node.caption)))) }
    indented(list(spacing: 0.8em, ..node.items.map(plain)))
  },
  facts: node => {
    // Labels give way to a hash, which must stay on one line.
    let narrow = node.items.all(item => item.first().len() < 25)
    let label = if narrow or node.items.any(item => item.last().contains(regex("\\S{40}"))) { 112pt } else { 140pt }
    let short = node.items.flatten().map(str.len).sum(default: 0) < 500
    block(breakable: not short, indented(facts(node.items, label: label)))
  },
  quotation: node => indented(block(stroke: (left: 1.5pt + rule), inset: (left: 10pt, y: 3pt), {
    for line in node.text.split("\n") { if line.trim() != "" { par(plain(line)) } }
  })),
  signature: node => block(breakable: false, above: 3.6em, indented(small(size: 9pt, grid(
    columns: (3fr, 2fr), column-gutter: 24pt, inset: (top: 5pt), stroke: (top: 0.5pt + ink),
    [Signature of #plain(node.name)], [Date],
  )))),
  table: node => {
    caption(node)
    if node.grids == () { small[There is nothing to list.] }
    for (place, data) in node.grids.enumerate(start: 1) {
      grid-of(data, if place == node.grids.len() { node.note } else { "" })
    }
  },
  figure: node => {
    caption(node)
    for picture in node.pictures {
      let drawn = image(bytes(picture), format: "svg", width: 100%, alt: node.alt)
      block(sticky: node.note != "" and picture == node.pictures.last(), spacing: 0.6em, drawn)
    }
    note(node)
  },
  passage: node => {
    caption(node)
    if node.excerpts.any(excerpt => excerpt.runs.any(run => run.at(1) < 0)) {
      block(sticky: true, spacing: 0.7em, small[Key: #shaded(("for", 3, true)), #shaded(("against", -3, true)), #shaded(("not scored", 0, false)).])
    }
    for excerpt in node.excerpts {
      if excerpt.label != "" {
        block(sticky: true, spacing: 0.7em, small(text(fill: muted, plain(excerpt.label))))
      }
      let closing = node.note != "" and excerpt == node.excerpts.last()
      block(sticky: closing, stroke: (left: 1.5pt + rule), inset: (left: 10pt, y: 3pt), above: 0.7em, {
        set text(size: 9pt)
        par(leading: 0.75em, excerpt.runs.map(shaded).sum(default: []))
      })
    }
    note(node)
  },
)
// A sentence between a heading and a table, chart or subheading stays on the same page as both.
#let nodes(all) = for (place, node) in all.enumerate() {
  let (before, after) = (all.at(place - 1), all.at(place + 1, default: node))
  let leads = before.kind == "heading" and node.kind == "paragraph" and (
    after.kind in ("table", "figure", "facts", "text") or after.at("level", default: 0) > before.level
  )
  let drawn = draw.at(node.kind)(node)
  let introduces = node.kind == "paragraph" and after.kind in ("examples", "table")
  if (leads or introduces) and node.text.len() < 280 { block(sticky: true, breakable: false, above: if leads { 0.8em } else { 0.95em }, drawn) } else { drawn }
}
#show heading.where(level: 1): it => block(sticky: true, {
  if it.numbering == none { it.body }
  else if is-appendix((it.numbering)()) { it.supplement }
  else { box(width: indent, (it.numbering)()) + it.body }
})

#if doc.laboratory != "" or doc.letterhead != "" {
  block(width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 7pt), grid(
    columns: (1fr, 1fr), column-gutter: 16pt, align: (left + bottom, right + bottom),
    small(size: 12pt, text(weight: 600, fill: accent, plain(doc.laboratory))),
    small(size: 8pt, text(fill: muted, plain(doc.letterhead))),
  ))
}
#show title: set text(font: sans, size: 19pt, weight: 600, fill: accent)
#show title: set block(above: 0.9em, below: 0.55em)
#title(plain(doc.title))
#block(below: 0.8em, text(size: 12pt, plain(doc.subject)))
#facts(doc.particulars, label: 72pt)
#nodes(doc.summary)

// The summary has the first page to itself. If it runs over, the body follows straight on.
#if doc.body != () [#block(height: 0pt, spacing: 0pt) <summary-end>]
#context if doc.body != () and locate(<summary-end>).page() == 1 { pagebreak() }
#if doc.contents {
  set text(font: sans, size: 9pt)
  show outline.entry: it => block(spacing: 0pt, height: 12pt, link(it.element.location(), {
    let number = (it.element.numbering)()
    box(width: 18pt, number) + it.body() + [ ] + box(width: 1fr, it.fill) + [ ] + it.page()
  }))
  set outline.entry(fill: text(fill: rule, repeat(gap: 2.5pt)[.]))
  heading(outlined: false)[Contents]
  // Columns are filled in turn, so the height is set to that of half the entries.
  context {
    let rows = calc.ceil(query(heading.where(level: 1, outlined: true)).len() / 2)
    block(height: rows * 12pt, columns(2, gutter: 28pt, outline(title: none, depth: 1)))
  }
}
#nodes(doc.body)
#if doc.appendices != () { pagebreak(weak: true) }
#nodes(doc.appendices)
