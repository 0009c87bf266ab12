class Particle {
    double x, y
    double vx = 0d
    double vy = 0.5d
}
def work() {
    def particles = []
    for (i in 0..<200) particles << new Particle(x: 1d + i * 0.05d, y: i * 0.02d)
    2000.times {
        for (p in particles) {
            def distance = Math.sqrt(p.x * p.x + p.y * p.y + 0.1d)
            def pull = 0.01d / (distance * distance * distance)
            p.vx -= p.x * pull
            p.vy -= p.y * pull
            p.x += p.vx * 0.01d
            p.y += p.vy * 0.01d
        }
    }
    def energy = 0d
    for (p in particles) energy += p.vx * p.vx + p.vy * p.vy
    (long) (energy * 1000000)
}
