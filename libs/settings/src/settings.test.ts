import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { isLoopback, readSettings } from './settings.js';
import { Variables } from './variables.js';

describe('settings', () => {
  it('takes an empty variable as unset', () => {
    expect(readSettings({ ANNALS_PORT: '', DATABASE_URL: '' })).toMatchObject({
      ANNALS_PORT: 7411,
    });
  });

  it('names every variable that is wrong, and none of their values', () => {
    const read = () => readSettings({ ANNALS_PORT: '99999', ANNALS_MASTER_KEY: 'hunter2' });
    expect(read).toThrow(/ANNALS_PORT[^]*ANNALS_MASTER_KEY/);
    expect(read).not.toThrow(/hunter2/);
  });

  it('refuses a model with nowhere to reach it, and an endpoint with no model', () => {
    expect(() => readSettings({ ANNALS_LLM_MODEL: 'small' })).toThrow(/OPENAI_BASE_URL/);
    expect(() => readSettings({ ANNALS_EMBEDDING_BASE_URL: 'http://localhost:1' })).toThrow(
      /ANNALS_EMBEDDING_MODEL/,
    );
  });

  it('tells loopback from what only looks like it', () => {
    expect(['localhost', '127.0.0.1', '127.9.9.9', '::1', '[::1]'].every(isLoopback)).toBe(true);
    expect(['0.0.0.0', '::', '127.0.0.1.example.com', 'localhost.example'].some(isLoopback)).toBe(
      false,
    );
  });
});

it('has every variable in the manual', () => {
  const manual = ['settings', 'access']
    .map((page) => readFileSync(new URL(`../../../docs/${page}.md`, import.meta.url), 'utf8'))
    .join();
  expect(Object.keys(Variables.shape).filter((name) => !manual.includes(`\`${name}\``))).toEqual(
    [],
  );
});
