import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { Classifier } from './classifier.js';

@Module({ controllers: [consumerOf('classifier', Classifier)], providers: [Classifier] })
export class ClassifierModule {}
