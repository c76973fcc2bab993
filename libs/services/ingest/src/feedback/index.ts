import { Module } from '@nestjs/common';
import { FeedbackController } from './feedback.controller.js';
import { RecallRecords } from './recall-records.js';

export { retellFeedback } from './retell-feedback.js';

@Module({ controllers: [FeedbackController], providers: [RecallRecords] })
export class FeedbackModule {}
