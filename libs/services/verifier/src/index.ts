import { Module } from '@nestjs/common';
import { consumerOf } from '#bus';
import { Verifier } from './verifier.js';

@Module({ controllers: [consumerOf('verifier', Verifier)], providers: [Verifier] })
export class VerifierModule {}
