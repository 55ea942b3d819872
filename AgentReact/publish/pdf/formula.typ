// MathML, as the tree that `formulas.as_tree` gives, in Typst's own mathematics.
#let accents = ("^": math.hat, "~": math.tilde, "˙": math.dot, "¨": math.dot.double, "→": math.arrow)
#let bars = ("¯", "‾", "―", "_")

#let token(words, upright) = {
  if words.clusters().len() != 1 { math.op(words) } else if upright { math.upright(symbol(words)) } else { symbol(words) }
}

#let formula(node) = {
  let (tag, words, attributes, children) = node
  let parts = children.map(formula)
  let whole = parts.join(default: [])
  let mark = if children.len() == 2 { children.last().at(1) } else { "" }
  if tag in ("mi", "mo") {
    if words.trim() == "" { [] } else { token(words, attributes.at("mathvariant", default: "") == "normal") }
  } else if tag in ("mn", "mtext") { math.upright(text(words)) }
  else if tag == "mspace" { h(0.2em) }
  else if tag == "mfrac" {
    if attributes.at("linethickness", default: "") == "0" { math.vec(delim: none, ..parts) } else { math.frac(..parts) }
  } else if tag == "msqrt" { math.sqrt(whole) }
  else if tag == "mroot" { math.root(parts.last(), parts.first()) }
  else if tag == "msub" { math.attach(parts.first(), b: parts.last()) }
  else if tag == "msup" { math.attach(parts.first(), t: parts.last()) }
  else if tag in ("msubsup", "munderover") { math.attach(parts.first(), b: parts.at(1), t: parts.last()) }
  else if tag == "mover" and mark in bars { math.overline(parts.first()) }
  else if tag == "mover" and mark in accents { accents.at(mark)(parts.first()) }
  else if tag == "mover" { math.attach(math.limits(parts.first()), t: parts.last()) }
  else if tag == "munder" and mark in bars { math.underline(parts.first()) }
  else if tag == "munder" { math.attach(math.limits(parts.first()), b: parts.last()) }
  else if tag == "mtable" { math.mat(delim: none, ..children.map(row => row.last().map(formula))) }
  else if children.len() > 1 and children.first().at(1) in ("(", "[", "{", "|") and (
    children.first().at(2).at("stretchy", default: "") != "false"
  ) { math.lr(whole) }
  else { whole }
}
