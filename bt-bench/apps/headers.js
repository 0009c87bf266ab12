const REQUESTS = [];
for (let i = 0; i < 3000; i++) {
    REQUESTS.push(`Host: shop.example\r\nAccept-Language: de-CH, fr;q=0.${1 + i % 9}, en;q=0.5\r\nCookie: theme=dark; cart=${i}; seen=a%2Cb\r\nIf-None-Match: "v${i % 4}"\r\nRange: bytes=${i}-${i + 499}`);
}
function pairs(text, between, within) {
    const found = {};
    for (const piece of text.split(between)) {
        const at = piece.indexOf(within);
        found[piece.slice(0, at).trim().toLowerCase()] = piece.slice(at + 1).trim();
    }
    return found;
}
function language(accepted) {
    const choices = accepted.split(',').map(choice => {
        const parts = choice.trim().split(';q=');
        return {code: parts[0].slice(0, 2), weight: parseFloat(parts[1] ?? '1')};
    });
    return choices.sort((a, b) => b.weight - a.weight).find(choice => ['en', 'fr'].includes(choice.code)).code;
}
function work() {
    let total = 0;
    for (const request of REQUESTS) {
        const headers = pairs(request, '\r\n', ':');
        if (headers['if-none-match'] === '"v0"') continue;
        const range = headers.range.match(/^bytes=(\d+)-(\d+)$/);
        total += Number(range[2]) - Number(range[1]) + Number(pairs(headers.cookie, ';', '=').cart) + (language(headers['accept-language']) === 'fr' ? 1 : 0);
    }
    return total;
}
