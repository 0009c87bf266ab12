package dev.bt.servlet.internal.pool;

import dev.bt.spi.WaitListener;

/** Gives up a script's place while it waits or gives way, and holds the script up until it has one again. */
record PlaceLender(ScriptPool pool, Ticket ticket) implements WaitListener {
    private record NamedRoute(String name) {}

    @Override
    public void waitBegan() {
        pool.handOn(pool.places.lend(ticket));
    }

    @Override
    public void waitEnded() {
        pool.handOn(pool.places.reclaim(ticket));
        ticket.awaitPlace();
    }

    @Override
    public void giveWay() {
        pool.handOn(pool.places.giveWay(ticket));
        ticket.awaitPlace();
    }

    @Override
    public void routeNamed(String route) {
        if (!pool.places.transfer(ticket, new NamedRoute(route))) {
            throw pool.noRoom();
        }
        pool.handOn(pool.places.grant());
    }
}
