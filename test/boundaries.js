// Nx's boundary rule passes everything when it has no project graph, so lint proves that it bites.
import { ESLint } from 'eslint';

const WRONG_IMPORTS = [
  ['libs/domain/src/index.ts', '#store'],
  ['libs/domain/src/index.ts', '@nestjs/common'],
  ['libs/services/verifier/src/index.ts', '#services/extractor'],
  ['libs/transcripts/src/index.ts', '#services/classifier'],
];

const eslint = new ESLint();
for (const [filePath, specifier] of WRONG_IMPORTS) {
  const [{ messages }] = await eslint.lintText(`export * from '${specifier}';\n`, { filePath });
  if (!messages.some(({ ruleId }) => ruleId === '@nx/enforce-module-boundaries')) {
    throw new Error(`The boundary rule let ${filePath} import ${specifier}.`);
  }
}
console.log(`The boundary rule refused ${WRONG_IMPORTS.length} wrong imports.`);
