import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  annals,
  embeddingSettings,
  emptyStore,
  type Environment,
  MAIN,
  ProfileApi,
  run,
  startModel,
  temporaryFolder,
} from '../support/harness.js';
import { editorOnStdio } from '../support/mcp.js';

let store: Environment;
const inStore = (name: string) => join(store.ANNALS_DATA_DIR!, name);
const shared = (): { url: string; pid: number } =>
  JSON.parse(readFileSync(inStore('server.json'), 'utf8'));

beforeAll(async () => {
  const embedding = embeddingSettings(await startModel());
  store = { ...(await emptyStore()), ...embedding, ANNALS_IDLE_SECONDS: '4' };
});
afterAll(() => {
  if (existsSync(inStore('server.json'))) process.kill(shared().pid, 'SIGKILL');
});

const transcript = join(temporaryFolder(), 's1.jsonl');
const line = (uuid: string, type: string, content: string) =>
  `${JSON.stringify({ type, uuid, parentUuid: null, sessionId: 's1', message: { role: type, content } })}\n`;

function hook(event: string, more = {}, settings = store) {
  const given = { hook_event_name: event, session_id: 's1', transcript_path: transcript, ...more };
  return run(process.execPath, [MAIN, 'hook', '-p', 'dev'], settings, {
    input: JSON.stringify(given),
  });
}

describe('two editors and a hook on one embedded store', () => {
  let editors: Awaited<ReturnType<typeof editorOnStdio>>[];

  it('start one server between them, and see what the others wrote', async () => {
    writeFileSync(transcript, line('u1', 'user', 'I live in Turin.'));
    editors = await Promise.all([1, 2].map(() => editorOnStdio(store, '--profile', 'dev')));
    const [saved, ...kept] = await Promise.all([
      hook('Stop'),
      editors[0]!.use('remember', { content: 'The project indents with tabs.' }),
      editors[1]!.use('remember', { content: 'Releases go out on Tuesdays.' }),
    ]);
    expect(saved).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(kept).toMatchObject([{ isError: false }, { isError: false }]);
    for (const editor of editors) {
      await expect
        .poll(async () => (await editor.use('list')).text)
        .toMatch(/^(?=.*tabs)(?=.*Tuesdays)(?=.*Turin)/s);
    }
    expect(readFileSync(inStore('server.log'), 'utf8').match(/is listening/g)).toHaveLength(1);
  });

  it('inject at the start, and learn nothing from it when it is saved again', async () => {
    const { hookSpecificOutput: told } = JSON.parse(
      (await hook('SessionStart', { source: 'startup' })).stdout,
    );
    expect(told).toEqual({
      hookEventName: 'SessionStart',
      additionalContext: expect.stringMatching(/^<annals-memory>.*Turin/s),
    });
    const asked = await hook('UserPromptSubmit', { prompt: 'When do releases go out?' });
    expect(JSON.parse(asked.stdout).hookSpecificOutput.additionalContext).toContain('Tuesdays');

    const attachment = { type: 'hook_additional_context', content: [told.additionalContext] };
    appendFileSync(
      transcript,
      `${JSON.stringify({ type: 'attachment', uuid: 'h1', attachment })}\n`,
    );
    appendFileSync(transcript, `${line('u2', 'user', 'I keep bees.')}{"type":"assist`);
    await hook('PreCompact');
    const messages = await new ProfileApi(shared(), 'dev').messages('s1');
    expect(messages.map(({ content }) => content)).toEqual(['I live in Turin.', 'I keep bees.']);
  });

  it('save only the end of a long transcript at a stop, and the rest when the session ends', async () => {
    const progress = `${JSON.stringify({ type: 'progress', data: 'é'.repeat(1000) })}\n`;
    const [early, late] = [line('l1', 'user', 'Early.'), line('l2', 'user', 'Late.')];
    writeFileSync(transcript, early + progress.repeat(600) + late);
    const saved = async () =>
      (await new ProfileApi(shared(), 'dev').messages('long')).map(({ content }) => content);
    await hook('Stop', { session_id: 'long' });
    expect(await saved()).toEqual(['Late.']);
    await hook('SessionEnd', { session_id: 'long' });
    expect((await saved()).sort()).toEqual(['Early.', 'Late.']);
  });

  it('start another when that one dies', async () => {
    const { pid } = shared();
    process.kill(pid, 'SIGKILL');
    expect((await editors[0]!.use('recall', { query: 'indents' })).text).toContain('tabs');
    expect(shared().pid).not.toBe(pid);
  });

  it('leave no server behind', async () => {
    await Promise.all(editors.map(({ client }) => client.close()));
    await expect.poll(() => existsSync(inStore('server.json'))).toBe(false);
  });
});

describe('a hook', () => {
  it('lets the agent carry on when the server cannot start, and says why', async () => {
    expect(await hook('SessionStart', {}, { ...store, ANNALS_MASTER_KEY: 'x'.repeat(44) })).toEqual(
      {
        code: 0,
        stdout: '',
        stderr: expect.stringContaining('not the master key'),
      },
    );
  });
});

describe('annals doctor', () => {
  async function doctor(settings: Environment) {
    const { code, stdout } = await annals({ ...store, ...settings }, 'doctor', '--json');
    const { findings } = JSON.parse(stdout);
    return { code, findings, doubts: findings.filter(({ cure }: { cure?: string }) => cure) };
  }

  it('finds nothing amiss in a sound store', async () => {
    const { code, findings, doubts } = await doctor({ ANNALS_CACHE_DIR: 'cache' });
    expect({ code, doubts }).toEqual({ code: 0, doubts: [] });
    expect(findings).toContainEqual({
      check: 'database',
      status: 'ok',
      detail: 'the master key opens it',
    });
  });

  it('names every fault at once, each with its cure', async () => {
    const gone = await startModel();
    await gone.close();
    const { host, origin } = new URL(gone.url);
    const { code, doubts } = await doctor({
      ANNALS_LLM_MODLE: 'x',
      ANNALS_MASTER_KEY: 'x'.repeat(44),
      KAFKA_BROKERS: host,
      ELASTICSEARCH_URL: origin,
      OPENAI_BASE_URL: gone.url,
      ANNALS_LLM_MODEL: 'absent',
    });
    const doubt = (check: string, status: string, cure: string) =>
      expect.objectContaining({ check, status, cure: expect.stringContaining(cure) });
    expect(code).toBe(1);
    expect(doubts).toEqual([
      doubt('settings', 'warning', 'ANNALS_LLM_MODEL?'),
      doubt('database', 'failed', 'ANNALS_MASTER_KEY'),
      doubt('Kafka', 'failed', 'KAFKA_BROKERS'),
      doubt('Elasticsearch', 'failed', 'ELASTICSEARCH_URL'),
      doubt('language model', 'failed', 'OPENAI_BASE_URL'),
    ]);
  });
});
