const DEFAULTS = {site: {name: 'Shop', theme: 'light', per_page: 20}, mail: {host: 'localhost', port: 25}, flags: {beta: false}};
const FILE = '; local settings\n[site]\nname = Tea Room\nper_page = 50\n\n[mail]\nport = 587\ntls = true\nfrom = shop@example.com\n[flags]\nbeta = true\ntenant = ';
function typed(text) { return text === 'true' ? true : text === 'false' ? false : /^\d+$/.test(text) ? Number(text) : text; }
function parse(source) {
    const sections = {};
    let section;
    for (const raw of source.split('\n')) {
        const line = raw.trim();
        if (line === '' || line.startsWith(';')) continue;
        if (line.startsWith('[')) {
            section = {};
            sections[line.slice(1, -1)] = section;
        } else {
            const at = line.indexOf('=');
            section[line.slice(0, at).trim()] = typed(line.slice(at + 1).trim());
        }
    }
    return sections;
}
function merged(base, changes) {
    const result = {};
    for (const key in base) result[key] = base[key];
    for (const key in changes) result[key] = typeof changes[key] === 'object' && key in base ? merged(base[key], changes[key]) : changes[key];
    return result;
}
function work() {
    let total = 0;
    for (let i = 0; i < 4000; i++) {
        const settings = merged(DEFAULTS, parse(FILE + i));
        total += settings.flags.tenant + settings.mail.port + settings.site.theme.length;
    }
    return total;
}
