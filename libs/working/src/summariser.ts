import { Inject, Injectable } from '@nestjs/common';
import { chooseNotes, isByPerson, type Note, NOTE_KINDS } from '#domain';
import { dataBlock } from '#models';
import { LOGGER, Models, orAbort, SETTINGS } from '#runtime';
import type { Settings } from '#settings';
import type { Logger } from '#telemetry';
import { consents } from './consenting.js';
import { summaryPrompt } from './model/summary.prompt.js';
import type { Whereabouts } from './note-taker.js';

const SHOWN_CHARACTERS: number = 24_000;
const LINE_CHARACTERS: number = 40;

export interface Sorted {
  readonly notes: readonly Note[];
  degraded?: string[];
}

/**
 * Has a language model say what each sentence is for, where the rules go by wording alone. It picks
 * and never writes, so a summary holds nothing that was not said.
 */
@Injectable()
export class Summariser {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly models: Models,
  ) {}

  async sort(notes: readonly Note[], { profile, settings }: Whereabouts): Promise<Sorted> {
    const model = this.models.synthesis;
    if (!model || notes.length === 0 || !(await consents(profile, settings))) return { notes };
    const shown = shortlistOf(notes);
    const rows = shown.map(({ from, text }, at) => ({ line: at + 1, from, text }));
    const signal = AbortSignal.timeout(Math.ceil(this.settings.ANNALS_LLM_TIMEOUT_SECONDS * 1000));
    try {
      const asking = model.ask(summaryPrompt, dataBlock('sentences', rows), signal);
      const { reply } = await orAbort(asking, signal);
      // What it calls obsolete is only the first to go: nothing is deleted on a model's word.
      const kinds = new Map<string | undefined, Note['kind']>([
        ...reply.obsolete.map((line) => [shown[line - 1]?.text, 'other'] as const),
        ...NOTE_KINDS.flatMap((kind) =>
          kind === 'other' ? [] : reply[kind].map((line) => [shown[line - 1]?.text, kind] as const),
        ),
      ]);
      return { notes: notes.map((note) => ({ ...note, kind: kinds.get(note.text) ?? note.kind })) };
    } catch (error) {
      this.logger.warn({ error }, 'A summary was made by rules, since the model failed');
      return { notes, degraded: ['summary'] };
    }
  }
}

/** What people said comes first, and a tool's words and the system's are never shown. */
function shortlistOf(notes: readonly Note[]): Note[] {
  const said = notes.filter((note) => isByPerson(note) || note.from === 'assistant');
  const sizeOf = ({ text }: Note): number => text.length + LINE_CHARACTERS;
  if (said.reduce((sum, note) => sum + sizeOf(note), 0) <= SHOWN_CHARACTERS) return said;
  const best = chooseNotes(said, SHOWN_CHARACTERS / 4, (note) => sizeOf(note) / 4);
  const texts = new Set(best.map(({ text }) => text));
  return said.filter(({ text }) => texts.delete(text));
}
