class Point {
    def x, y
    Point(x, y) {
        this.x = x
        this.y = y
    }
    def plus(other) { new Point((x + other.x) % 1009, (y + other.y) % 1013) }
}
def tree(depth) {
    if (depth == 0) return [left: null, right: null]
    [left: tree(depth - 1), right: tree(depth - 1)]
}
def size(node) { node.left ? 1 + size(node.left) + size(node.right) : 1 }
def work() {
    def at = new Point(0, 0)
    for (i in 0..<200000) at = at.plus(new Point(i % 7, i % 11))
    def nodes = 0
    20.times { nodes += size(tree(12)) }
    nodes + at.x * at.y
}
