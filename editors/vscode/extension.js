const { workspace } = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration('bt').get('command');
  client = new LanguageClient('bt', 'BT', { command, args }, {
    documentSelector: [{ language: 'bt', scheme: 'file' }, { language: 'bt', scheme: 'untitled' }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher('**/*.bt') },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
