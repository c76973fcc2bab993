import { Module } from '@nestjs/common';
import { Waiting } from '../waiting.js';
import { ApproveController } from './approve.controller.js';

@Module({ controllers: [ApproveController], providers: [Waiting] })
export class QuarantineModule {}
