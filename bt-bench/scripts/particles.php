<?php
class Particle {
    public $vx = 0.0;
    public $vy = 0.5;
    function __construct(public $x, public $y) {}
}
function work() {
    $particles = [];
    for ($i = 0; $i < 200; $i++) $particles[] = new Particle(1.0 + $i * 0.05, $i * 0.02);
    for ($n = 0; $n < 2000; $n++) {
        foreach ($particles as $p) {
            $distance = sqrt($p->x * $p->x + $p->y * $p->y + 0.1);
            $pull = 0.01 / ($distance * $distance * $distance);
            $p->vx -= $p->x * $pull;
            $p->vy -= $p->y * $pull;
            $p->x += $p->vx * 0.01;
            $p->y += $p->vy * 0.01;
        }
    }
    $energy = 0.0;
    foreach ($particles as $p) $energy += $p->vx * $p->vx + $p->vy * $p->vy;
    return (int) ($energy * 1000000);
}
