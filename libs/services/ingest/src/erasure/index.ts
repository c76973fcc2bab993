import { Module } from '@nestjs/common';
import { ConsentController } from './consent.controller.js';
import { EraseController } from './erase.controller.js';
import { Eraser } from './eraser.js';
import { LedgerKeeper } from './ledger-keeper.js';
import { Retention } from './retention.js';

@Module({
  controllers: [EraseController, ConsentController],
  providers: [Eraser, LedgerKeeper, Retention],
})
export class ErasureModule {}
