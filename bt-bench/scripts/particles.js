function Particle(x, y) {
    this.x = x;
    this.y = y;
    this.vx = 0;
    this.vy = 0.5;
}
function work() {
    var particles = [];
    for (var i = 0; i < 200; i++) particles.push(new Particle(1 + i * 0.05, i * 0.02));
    for (var n = 0; n < 2000; n++) {
        for (var k = 0; k < particles.length; k++) {
            var p = particles[k];
            var distance = Math.sqrt(p.x * p.x + p.y * p.y + 0.1);
            var pull = 0.01 / (distance * distance * distance);
            p.vx -= p.x * pull;
            p.vy -= p.y * pull;
            p.x += p.vx * 0.01;
            p.y += p.vy * 0.01;
        }
    }
    var energy = 0;
    particles.forEach(function (each) { energy += each.vx * each.vx + each.vy * each.vy; });
    return Math.floor(energy * 1000000);
}
