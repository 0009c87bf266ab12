const ROLES = {
    guest: {inherits: [], grants: ['page:read', 'product:read']},
    customer: {inherits: ['guest'], grants: ['order:create', 'order:read', 'review:*']},
    editor: {inherits: ['guest'], grants: ['page:*', 'product:update']},
    manager: {inherits: ['customer', 'editor'], grants: ['order:*', 'report:read']},
};
const ASKED = ['page:update', 'order:read', 'report:read', 'review:delete', 'user:delete', 'product:read'];
function grantsOf(role) { return ROLES[role].inherits.flatMap(grantsOf).concat(ROLES[role].grants); }
function allows(grants, wanted) {
    return grants.some(grant => grant === wanted || (grant.endsWith('*') && wanted.startsWith(grant.slice(0, -1))));
}
function work() {
    const names = Object.keys(ROLES);
    let size = 0;
    for (let i = 0; i < 4000; i++) {
        const grants = [...new Set((names[i % 4] + ',' + names[i % 3]).split(',').flatMap(grantsOf))];
        const refused = ASKED.filter(wanted => !allows(grants, wanted));
        size += refused.length === 0 ? 0 : ('User ' + i + ' may not ' + refused.join(', ')).length;
    }
    return size;
}
