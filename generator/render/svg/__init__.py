"""An SVG is published as a PNG, which can run no script and load nothing."""
