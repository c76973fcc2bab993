import { Module } from '@nestjs/common';
import { FeedbackController } from './feedback.controller.js';
import { RecallRecords } from './recall-records.js';
import { ReportsController } from './reports.controller.js';

export { retellFeedback } from './retell-feedback.js';

@Module({ controllers: [FeedbackController, ReportsController], providers: [RecallRecords] })
export class FeedbackModule {}
