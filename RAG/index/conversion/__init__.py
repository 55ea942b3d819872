"""From a publisher's weights to an int8 ONNX file, with no torch: many laptops have no wheel of it."""
