const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

// VS Code brings the real HTML grammar. This one is enough to put a tag inside a scope of another grammar.
const html = { scopeName: 'text.html.basic', patterns: [{ name: 'string.quoted.double.html', begin: '"', end: '"' }] };

const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm'))).then(() => oniguruma),
  loadGrammar: async (scope) => (scope === 'source.bt' ? require('../syntaxes/bt.tmLanguage.json') : html),
}).loadGrammar('source.bt');

async function tokenize(text) {
  const tokens = [];
  let state = textmate.INITIAL;
  for (const line of text.split('\n')) {
    const result = (await grammar).tokenizeLine(line, state);
    tokens.push(...result.tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]));
    state = result.ruleStack;
  }
  return { tokens, state };
}

function highlights(text, expected) {
  test(text, async () => {
    const { tokens } = await tokenize(text);
    for (const [word, scope] of Object.entries(expected)) {
      const found = tokens.find(([written]) => written.trim() === word);
      assert.ok(found?.[1].startsWith(scope), `${word} should be ${scope} in ${JSON.stringify(tokens)}`);
    }
  });
}

highlights('fn größe(n) { return MAX * 1_0.5e3 } // done', {
  fn: 'storage.type', größe: 'entity.name.function', return: 'keyword.control', MAX: 'variable.other.constant',
  '1_0.5e3': 'constant.numeric', '// done': 'comment.line',
});
highlights('x = a / b / c; r = /[/]+/i', { b: 'variable.other', '/[/]+/i': 'string.regexp' });
highlights("text.match('it\\'s // ${no}'); row.class", {
  match: 'entity.name.function', "\\'": 'constant.character', 's // ${no}': 'string.quoted', class: 'variable.other',
});
highlights('html`a ${ {k: `b ${deep}`}.k } c` + after', { html: 'support.function', deep: 'variable.other', c: 'string.template', after: 'variable.other' });
highlights('# TPL\nif ${#for row in rows}<a href="x${row.id}">${#end}', {
  '# TPL': 'keyword.control.directive', if: 'meta.template', '#for': 'keyword.control.block', in: 'keyword.control',
  x: 'string.quoted.double.html', id: 'variable.other', '#end': 'keyword.control.block',
});
highlights('# TPL\n${#raw}${browser}${#end}${own}', { '${browser}': 'meta.raw', own: 'variable.other' });

test('every file of the sample ends with nothing left open', async () => {
  const sample = path.join(__dirname, '../../../bt-war-sample/src/main/webapp');
  const files = fs.readdirSync(sample, { recursive: true }).filter((file) => file.endsWith('.bt'));
  assert.ok(files.length > 0);
  for (const file of files) {
    const text = fs.readFileSync(path.join(sample, file), 'utf8');
    assert.equal((await tokenize(text)).state.depth, text.startsWith('# TPL') ? 2 : 1, file);
  }
});
