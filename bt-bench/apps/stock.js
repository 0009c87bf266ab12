const EVENTS = [];
for (let i = 0; i < 20000; i++) {
    EVENTS.push({kind: ['receive', 'reserve', 'reserve', 'ship', 'cancel'][i % 5], sku: 'TEA-' + i * 7 % 211, order: 'o' + (i - (i % 5 > 2 ? 2 : 0)), count: 1 + i % 6});
}
function apply(shelves, held, event) {
    if (event.kind === 'receive') {
        if (!shelves.has(event.sku)) shelves.set(event.sku, {free: 0, shipped: 0});
        shelves.get(event.sku).free += event.count * 2;
        return true;
    }
    if (event.kind === 'reserve') {
        const shelf = shelves.get(event.sku);
        if (!shelf || shelf.free < event.count) return false;
        shelf.free -= event.count;
        held.set(event.order, {shelf, count: event.count});
        return true;
    }
    const hold = held.get(event.order);
    if (!hold) return false;
    if (event.kind === 'ship') hold.shelf.shipped += hold.count; else hold.shelf.free += hold.count;
    held.delete(event.order);
    return true;
}
function work() {
    const shelves = new Map();
    const held = new Map();
    let refused = 0;
    for (const event of EVENTS) {
        if (!apply(shelves, held, event)) refused++;
    }
    const low = [...shelves.keys()].filter(sku => shelves.get(sku).free < 70).sort();
    return refused + held.size + JSON.stringify(low.map(sku => ({sku, free: shelves.get(sku).free, shipped: shelves.get(sku).shipped}))).length;
}
