// Packs the built client as annals-client, into the folder that is named or else the project's.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const at = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const jsonAt = (path) => JSON.parse(readFileSync(at(path), 'utf8'));

/** The API's types, written out in full, so that the package needs neither zod nor the contracts. */
function plainTypes() {
  const file = at('libs/client/src/types.ts');
  const { options } = ts.parseJsonConfigFileContent(jsonAt('tsconfig.base.json'), ts.sys, at(''));
  const program = ts.createProgram([file], options);
  const checker = program.getTypeChecker();
  const whole = ts.NodeBuilderFlags.NoTruncation | ts.NodeBuilderFlags.InTypeAlias;
  const source = program.getSourceFile(file);
  const printer = ts.createPrinter();
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(source))
    .map((symbol) => {
      const type = checker.getDeclaredTypeOfSymbol(symbol);
      const node = checker.typeToTypeNode(
        type,
        undefined,
        whole | ts.NodeBuilderFlags.MultilineObjectLiterals,
      );
      const text = printer.printNode(ts.EmitHint.Unspecified, node, source);
      // The compiler gives up on a type that is too deep by writing `any`.
      if (/\bany\b|import\(/.test(text)) throw new Error(`${symbol.name} is not plain: ${text}`);
      return `export type ${symbol.name} = ${text};\n`;
    })
    .join('');
}

const folder = mkdtempSync(join(tmpdir(), 'annals-client-'));
try {
  for (const library of ['client', 'wire'])
    cpSync(at(`dist/libs/${library}`), join(folder, library), { recursive: true });
  writeFileSync(join(folder, 'client/src/types.d.ts'), plainTypes());
  cpSync(at('docs/integrations.md'), join(folder, 'README.md'));
  const { version } = jsonAt('package.json');
  const manifest = { ...jsonAt('libs/client/package.template.json'), version };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
  const destination = resolve(process.argv[2] ?? at(''));
  const pack = ['pack', '--loglevel=error', '--pack-destination', destination];
  const name = execFileSync('npm', pack, { cwd: folder, encoding: 'utf8' });
  console.log(join(destination, name.trim()));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
