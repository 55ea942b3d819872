// One page for each SVG picture, at its size.
#for (name, width, height) in json("data.json") {
  page(width: width * 1pt, height: height * 1pt, margin: 0pt, image(name, format: "svg", width: 100%, height: 100%))
}
