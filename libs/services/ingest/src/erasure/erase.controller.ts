import { Controller, Delete, Get, Param } from '@nestjs/common';
import { z } from 'zod';
import { ErasureId, MemoryId, Name, Receipt } from '#contracts';
import { ItemPath, Operation, PROFILE_ROUTE, ProfilePath, Profiles, Refusal } from '#http';
import {
  memorySelection,
  messageSelection,
  type Order,
  sessionSelection,
  speakerSelection,
} from '#store';
import { Eraser } from './eraser.js';

const NamespacePath = ProfilePath.pick({ namespace: true });
const ReceiptPath = NamespacePath.extend({ id: Name });
const MessagePath = ItemPath.extend({ messageId: Name });
const SpeakerPath = ProfilePath.extend({ name: Name });

@Controller()
export class EraseController {
  constructor(
    private readonly profiles: Profiles,
    private readonly eraser: Eraser,
  ) {}

  @Delete(`${PROFILE_ROUTE}/memories/:id`)
  @Operation('Erase a memory, its older versions and the messages that they cite', Receipt)
  async eraseMemory(@Param({ schema: ItemPath }) path: ItemPath): Promise<Receipt> {
    const { id } = await this.profiles.findItem(path, 'memory', MemoryId);
    return this.eraseOne(path, { scope: 'memory', select: memorySelection(id) });
  }

  @Delete(`${PROFILE_ROUTE}/sessions/:id/messages/:messageId`)
  @Operation('Erase a message, with its revisions and what came of them', Receipt)
  async eraseMessage(
    @Param({ schema: MessagePath }) path: z.infer<typeof MessagePath>,
  ): Promise<Receipt> {
    return this.eraseOne(path, {
      scope: 'message',
      select: messageSelection(path.id, path.messageId),
    });
  }

  @Delete(`${PROFILE_ROUTE}/sessions/:id`)
  @Operation('Erase a session', Receipt)
  async eraseSession(@Param({ schema: ItemPath }) path: ItemPath): Promise<Receipt> {
    return this.eraseAny(path, { scope: 'session', select: sessionSelection(path.id) });
  }

  @Delete(`${PROFILE_ROUTE}/speakers/:name`)
  @Operation('Erase all that one speaker said', Receipt)
  async eraseSpeaker(
    @Param({ schema: SpeakerPath }) path: z.infer<typeof SpeakerPath>,
  ): Promise<Receipt> {
    return this.eraseAny(path, { scope: 'speaker', select: speakerSelection(path.name) });
  }

  @Delete(PROFILE_ROUTE)
  @Operation('Erase a profile and its key. A later write starts afresh', Receipt)
  async eraseProfile(@Param({ schema: ProfilePath }) path: ProfilePath): Promise<Receipt> {
    const namespace = await this.profiles.namespaceOf(path);
    return this.eraser.settledReceiptOf(await this.eraser.profile(namespace, path.profile));
  }

  @Delete('v1/namespaces/:namespace')
  @Operation('Erase a namespace: its profiles, keys, settings and audit trail', Receipt)
  async eraseNamespace(
    @Param({ schema: NamespacePath }) path: z.infer<typeof NamespacePath>,
  ): Promise<Receipt> {
    const namespace = await this.profiles.namespaceOf(path);
    return this.eraser.settledReceiptOf(await this.eraser.namespace(namespace, path.namespace));
  }

  @Get('v1/namespaces/:namespace/erasures/:id')
  @Operation('A receipt again, and whether anything is still pending', Receipt)
  async getReceipt(
    @Param({ schema: ReceiptPath }) path: z.infer<typeof ReceiptPath>,
  ): Promise<Receipt> {
    const namespace = await this.profiles.namespaceOf(path);
    const { data: id } = ErasureId.safeParse(path.id);
    const erasure = id && (await this.eraser.erasures.find(id));
    if (erasure?.namespaceId !== namespace.id)
      throw new Refusal(404, 'This namespace has no such erasure.');
    return this.eraser.receiptOf(erasure);
  }

  private async eraseOne(path: ProfilePath, order: Order): Promise<Receipt> {
    const id = await this.erase(path, order);
    if (!id) throw Refusal.notFound(order.scope);
    return this.eraser.settledReceiptOf(id);
  }

  /** Whoever must show that nothing of a person is held needs a receipt even if nothing was. */
  private async eraseAny(path: ProfilePath, order: Order): Promise<Receipt> {
    const namespace = await this.profiles.namespaceOf(path);
    const id =
      (await this.erase(path, order)) ??
      (await this.eraser.erasures.recordNothing(namespace.id, order.scope, null));
    return this.eraser.settledReceiptOf(id);
  }

  private async erase(path: ProfilePath, order: Order): Promise<ErasureId | null> {
    const profile = await this.profiles.find(path);
    return profile && this.eraser.content(profile, order);
  }
}
