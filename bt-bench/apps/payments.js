function passesLuhn(digits) {
    let sum = 0;
    for (let i = 0; i < digits.length; i++) {
        let digit = Number(digits[digits.length - 1 - i]);
        if (i % 2 === 1) digit = digit > 4 ? digit * 2 - 9 : digit * 2;
        sum += digit;
    }
    return sum % 10 === 0;
}
function check(form) {
    const errors = {};
    const digits = form.card.replace(/[ -]/g, '');
    if (!/^\d{13,19}$/.test(digits) || !passesLuhn(digits)) errors.card = 'Check the card ending in ' + digits.slice(-4);
    const expiry = form.expiry.split('/').map(part => Number(part.trim()));
    if (expiry[0] < 1 || expiry[0] > 12 || expiry[1] < 31) errors.expiry = 'The card has expired';
    if (form.holder.trim().length < 3) errors.holder = 'Give the name on the card';
    return Object.keys(errors).length === 0 ? {ok: true, card: '*'.repeat(digits.length - 4) + digits.slice(-4)} : {ok: false, errors};
}
function work() {
    let size = 0;
    for (let i = 0; i < 6000; i++) {
        size += JSON.stringify(check({card: '4000 1234-5678 ' + (1000 + i), expiry: (i % 13) + ' / ' + (30 + i % 8), holder: i % 40 === 0 ? ' ' : ' Card Holder '})).length;
    }
    return size;
}
