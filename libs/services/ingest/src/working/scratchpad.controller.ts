import { randomUUID } from 'node:crypto';
import { Body, Controller, Param, Put } from '@nestjs/common';
import { Scratchpad } from '#contracts';
import { cleanText } from '#domain';
import { ItemPath, Limits, Operation, PROFILE_ROUTE } from '#http';
import type { ProfileTransaction } from '#store';
import { Intake } from '../intake.js';
import { screenedStatement } from '../screened.js';
import { SessionWriter } from '../session-writer.js';

@Controller(PROFILE_ROUTE)
export class ScratchpadController {
  constructor(
    private readonly limits: Limits,
    private readonly intake: Intake,
  ) {}

  @Put('sessions/:id/scratchpad')
  @Operation("Replace a session's scratchpad", Scratchpad)
  async putScratchpad(
    @Param({ schema: ItemPath }) path: ItemPath,
    @Body({ schema: Scratchpad }) request: Scratchpad,
  ): Promise<Scratchpad> {
    this.limits.message('content', [request.content]);
    const door = await this.intake.doorOf(path);
    const { content } = await screenedStatement(
      { content: cleanText(request.content) },
      door.policy,
    );
    await door.write(1, (transaction) => write(transaction, path.id, content));
    return { content };
  }
}

async function write(transaction: ProfileTransaction, name: string, text: string): Promise<void> {
  const session = await SessionWriter.open(transaction, name);
  const last = session.stored && (await transaction.messages.scratchpadOf(session.id));
  if (text === (last?.text ?? '')) return;
  const identity = { callerId: null, key: null, fingerprint: randomUUID() };
  const message = session.add(
    { ...identity, role: 'assistant', speaker: null, text, metadata: {} },
    {
      origin: 'scratchpad',
      // The latest is told by its time, and each process has its own clock.
      said: { at: Math.max(transaction.now, last?.said.at ?? 0), offsetMinutes: 0 },
      timeAssumed: true,
      inSequence: false,
      revises: false,
    },
  );
  await transaction.append([
    { type: 'scratchpad.written', data: { sessionId: session.id, message } },
  ]);
}
