import { Body, Controller, Param, Post } from '@nestjs/common';
import { Compacted, CompactRequest, DEFAULT_SESSION, type IngestionId } from '#contracts';
import { isHuman, type Note, withOpeningGoal } from '#domain';
import { Limits, Operation, PROFILE_ROUTE, ProfilePath, Profiles } from '#http';
import { fingerprintOf, type ProfileTransaction } from '#store';
import {
  Conversation,
  type Cut,
  Digester,
  NO_BLOCKS,
  NoteTaker,
  pack,
  type Sorted,
  Summariser,
  summaryIn,
  Window,
} from '#working';
import { acceptConversation } from '../accept-conversation.js';
import { type Conversation as Incoming, readConversation } from '../incoming.js';
import { Intake } from '../intake.js';
import { screenedConversation } from '../screened.js';
import { Waiting } from '../waiting.js';

/** Of the budget: a last result that would leave the summary less is digested, since the whole is stored. */
const WANTED_SHARE: number = 0.4;

@Controller(PROFILE_ROUTE)
export class CompactController {
  constructor(
    private readonly profiles: Profiles,
    private readonly limits: Limits,
    private readonly intake: Intake,
    private readonly waiting: Waiting,
    private readonly summariser: Summariser,
  ) {}

  @Post('compact')
  @Operation('Store the older turns, and put a running summary in their place', Compacted)
  async compact(
    @Param({ schema: ProfilePath }) path: ProfilePath,
    @Body({ schema: CompactRequest }) request: CompactRequest,
  ): Promise<Compacted> {
    const { messages, format, maxTokens, speaker, wait } = request;
    const conversation = Conversation.within(this.limits, messages, format);
    const carried = summaryIn(conversation.sent);
    const session = request.sessionId ?? carried?.session ?? DEFAULT_SESSION;
    const incoming = readConversation(
      { messages, format, sessionId: session, speaker, wait, metadata: {}, gather: true },
      this.limits,
    );
    const door = await this.intake.doorOf(path);
    const { settings } = door.namespace;
    let where = { profile: await this.profiles.find(path), settings, session, speaker };
    const digester = new Digester(conversation, session, door.policy);
    const wanted = conversation.fitsIn(maxTokens) ? 0 : maxTokens * WANTED_SHARE;
    const window = await Window.open(conversation, digester, maxTokens, wanted);
    const earlier = await new NoteTaker(conversation, where).stillTrue(carried?.notes ?? []);

    const outcome: { ingestionId: IngestionId | null } & Pick<Sorted, 'degraded'> = {
      ingestionId: null,
    };
    const notesAfter = async (cut: Cut): Promise<readonly Note[]> => {
      const leaving = await screenedConversation(
        leavingOf(incoming, conversation, cut),
        door.policy,
      );
      if (leaving.messages.length > 0) {
        const { profile, result } = await door.write(leaving.messages.length, async (transaction) =>
          acceptConversation(transaction, carried ? await unheld(transaction, leaving) : leaving),
        );
        if (wait) await this.waiting.untilEnded(profile, result);
        outcome.ingestionId = result;
        where = { ...where, profile };
      }
      if (cut.dropped.length === 0) return earlier;
      const taken = await new NoteTaker(conversation, where).of(cut.dropped);
      const { notes, degraded } = await this.summariser.sort(
        withOpeningGoal(taken, earlier),
        where,
      );
      outcome.degraded = degraded;
      return notes;
    };
    const { kept, ...packed } = await pack({
      window,
      notesAfter,
      blocks: NO_BLOCKS,
      fills: false,
      earlier: { session, notes: earlier },
    });
    return { ...packed, ...outcome };
  }
}

/** All up to the last message that is dropped or digested, so that the session is stored in order. */
function leavingOf(incoming: Incoming, conversation: Conversation, cut: Cut): Incoming {
  const whole = new Set(conversation.entries.map(({ message }) => message));
  const changed = [...cut.dropped, ...cut.kept.filter(({ message }) => !whole.has(message))];
  const last = changed.reduce((highest, { index }) => Math.max(highest, index), -1);
  const prompt = new Set(conversation.systemPrompt.map(({ index }) => index));
  const turns = incoming.messages.filter(({ index }) => !prompt.has(index));
  const { length } = turns.filter(({ index }) => index <= last);
  // It takes two messages to tell a repeat of what is stored from the same words said anew.
  return { ...incoming, messages: turns.slice(0, length === 1 ? 2 : length) };
}

/** A request stays while its steps are dropped, and so comes again, apart from what followed it. */
async function unheld(transaction: ProfileTransaction, leaving: Incoming): Promise<Incoming> {
  const { sessionName, messages } = leaving;
  const [first] = messages;
  if (!first?.parts.some(({ origin }) => isHuman(origin)) || first.id !== null) return leaving;
  const session = await transaction.sessions.named(sessionName);
  const latest = session && (await transaction.messages.lastRequestOf(session.id));
  const isHeld = latest?.fingerprint === fingerprintOf(first, sessionName, transaction.key);
  return isHeld ? { ...leaving, messages: messages.slice(1) } : leaving;
}
