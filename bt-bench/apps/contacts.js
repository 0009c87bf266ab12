const ROWS = [];
for (let i = 0; i < 5000; i++) {
    ROWS.push({name: '  shop   NUMBER ' + i % 3000 + ' ', email: 'Sales' + i % 3000 + (i % 50 === 0 ? ' at ' : '@') + 'Example.COM', phone: '(020) 7946-' + (1000 + i)});
}
function capitalised(text) { return text.trim().split(/\s+/).map(word => word.slice(0, 1).toUpperCase() + word.slice(1).toLowerCase()).join(' '); }
function work() {
    const byEmail = new Map();
    const problems = [];
    ROWS.forEach((row, number) => {
        const email = row.email.toLowerCase();
        if (!/^[\w.+-]+@[\w-]+(\.[\w-]+)+$/.test(email)) {
            problems.push(`Row ${number + 1}: "${row.email}" is no address`);
        } else if (!byEmail.has(email)) {
            byEmail.set(email, {name: capitalised(row.name), phone: '+44' + row.phone.replace(/\D/g, '').slice(1)});
        }
    });
    return problems.join('\n').length + [...byEmail.values()].map(contact => `${contact.name} <${contact.phone}>`).join('\n').length;
}
