import { Module } from '@nestjs/common';
import { Intake } from '../intake.js';
import { BackupController } from './backup.controller.js';
import { Importer } from './importer.js';
import { TransferController } from './transfer.controller.js';

@Module({ controllers: [BackupController, TransferController], providers: [Importer, Intake] })
export class TransferModule {}
