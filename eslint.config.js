import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.fixtures.ts', 'test/**/*.ts'];

const mayUse = (layer, ...layers) => ({
  sourceTag: `layer:${layer}`,
  onlyDependOnLibsWithTags: layers.map((allowed) => `layer:${allowed}`),
});

export default defineConfig(
  { ignores: ['dist', '.nx', '.cache'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          // The command loads the server's libraries only when it needs them.
          checkDynamicDependenciesExceptions: ['#log', '#mcp'],
          depConstraints: [
            mayUse('test', 'app', 'service', 'adapter', 'domain', 'contracts'),
            mayUse('app', 'service', 'adapter', 'domain', 'contracts'),
            mayUse('service', 'adapter', 'domain', 'contracts'),
            mayUse('adapter', 'adapter', 'domain', 'contracts'),
            {
              ...mayUse('domain', 'domain', 'contracts'),
              bannedExternalImports: ['@nestjs/*', 'typeorm', 'pg', 'openai', 'fastify'],
            },
            { ...mayUse('contracts'), allowedExternalImports: ['zod', 'vitest'] },
          ],
        },
      ],
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['libs/domain/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns: ['node:*'] }],
      'no-restricted-syntax': [
        'error',
        {
          selector: [
            "MemberExpression[object.name='Date'][property.name='now']",
            "MemberExpression[object.name='Math'][property.name='random']",
            "NewExpression[callee.name='Date'][arguments.length=0]",
          ].join(', '),
          message: 'Rules are pure: take the time and any new id as arguments.',
        },
      ],
    },
  },
  { files: ['apps/console/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: TESTS,
    extends: [tseslint.configs.disableTypeChecked],
    languageOptions: { parserOptions: { projectService: false } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
);
