package graph

var Sketch = sketch
