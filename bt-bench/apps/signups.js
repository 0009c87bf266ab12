const RULES = {name: 'required|min:3', email: 'required|email', age: 'int|between:18,120', plan: 'in:free,team,business'};
function fits(rule, argument, value) {
    switch (rule) {
        case 'required': return value !== '';
        case 'min': return value.length >= Number(argument);
        case 'email': return /^[^@\s]+@[^@\s]+\.[a-z]{2,}$/i.test(value);
        case 'int': return /^-?\d+$/.test(value);
        case 'between': return Number(value) >= Number(argument.split(',')[0]) && Number(value) <= Number(argument.split(',')[1]);
        default: return argument.split(',').includes(value);
    }
}
function check(rule, argument, value) {
    if (!fits(rule, argument, value)) throw {rule, value};
}
function work() {
    let size = 0;
    for (let i = 0; i < 3000; i++) {
        const form = {name: i % 11 === 0 ? 'X' : 'Member ' + i, email: 'm' + i + (i % 6 === 0 ? '' : '@') + 'mail.example', age: String(10 + i % 70), plan: ['free', 'team', 'gold'][i % 3]};
        const errors = {};
        for (const [field, rules] of Object.entries(RULES)) {
            try {
                for (const rule of rules.split('|')) {
                    const parts = rule.split(':');
                    check(parts[0], parts[1], form[field]);
                }
            } catch (problem) {
                errors[field] = `"${problem.value}" breaks the rule ${problem.rule}`;
            }
        }
        size += JSON.stringify({ok: Object.keys(errors).length === 0, errors: Object.values(errors)}).length;
    }
    return size;
}
