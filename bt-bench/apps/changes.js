function account(i, round) {
    return {id: i, profile: {firstName: 'User', lastName: 'No. ' + (i + round * (i % 2)), homeCity: i % 5 === round ? 'Lyon' : 'Graz'},
        limits: {maxOrders: 10 + round * (i % 3), dailyCents: 5000}, isActive: i % 7 !== round};
}
const snake = name => name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
function flatten(value, prefix, flat) {
    for (const [key, inner] of Object.entries(value)) {
        if (typeof inner === 'object') flatten(inner, prefix + snake(key) + '.', flat);
        else flat[prefix + snake(key)] = inner;
    }
    return flat;
}
function work() {
    let size = 0;
    for (let i = 0; i < 1500; i++) {
        const before = flatten(account(i, 0), '', {});
        const after = flatten(account(i, 1), '', {});
        const changed = Object.entries(after).filter(([key, value]) => before[key] !== value);
        for (const [key, value] of changed) size += `${key}: ${JSON.stringify(before[key])} -> ${JSON.stringify(value)}`.length;
    }
    return size;
}
