import { Body, Controller, Param, Post } from '@nestjs/common';
import { MemoryType, Summary, SummaryRequest } from '#contracts';
import {
  chooseNotes,
  type Note,
  noteItem,
  type Section,
  sectionsWithin,
  takeNotes,
  withOpeningGoal,
} from '#domain';
import { Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import type { ProfileView } from '#store';
import { wrapInjected } from '#transcripts';
import { countTokens, readIfConsenting, talkOf } from '#working';
import { shelvesOf } from './shelves.js';

const MAX_EVENTS: number = 10;
const SESSION_SHARE: number = 0.4;

@Controller(PROFILE_ROUTE)
export class SummaryController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
  ) {}

  @Post('summary')
  @Operation('What is known of a profile, in Markdown', Summary)
  async summary(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: SummaryRequest }) request: SummaryRequest,
  ): Promise<Summary> {
    const { sessionId, maxTokens, include = [], block } = request;
    this.limits.names({ sessionId });
    const included = await this.profiles.findIncluded(path, include);
    const own = { name: path.profile, profile: await this.profiles.find(path) };
    const { settings } = await this.profiles.namespaceOf(path);
    const shelf = await shelvesOf([own, ...included], settings, MemoryType.options);
    const notes =
      (await readIfConsenting(own.profile, settings, (view) => lastSession(view, sessionId))) ?? [];
    const sizeOf = (note: Note): number => countTokens(noteItem(note).line);

    const sections: Section[] = [
      { heading: '## Instructions', items: shelf('instruction') },
      { heading: '## Key facts', items: shelf('fact') },
      { heading: '## Active tasks', items: shelf('task') },
      { heading: '## Recent events', items: shelf('event').slice(0, MAX_EVENTS) },
      {
        heading: '## Last session',
        items: chooseNotes(notes, maxTokens * SESSION_SHARE, sizeOf).map((note) =>
          noteItem(
            note,
            notes.findIndex(({ text }) => text === note.text),
          ),
        ),
      },
    ];
    const lines = sectionsWithin(sections, maxTokens, (some) =>
      countTokens(block ? wrapInjected(some) : `${some.join('\n')}\n`),
    );
    const summary = lines.join('\n');
    const marked = lines.length > 0 ? wrapInjected(lines) : '';
    return { summary, tokens: countTokens(summary), ...(block && { block: marked }) };
  }
}

/** A session that is only beginning has nothing to tell, and the one before it has. */
async function lastSession(view: ProfileView, named: string | undefined): Promise<Note[]> {
  let talk = named === undefined ? [] : await talkOf(view, named);
  const latest = talk.length === 0 ? await view.sessions.latest() : null;
  if (latest !== null) talk = await talkOf(view, latest);
  return withOpeningGoal(takeNotes(talk));
}
