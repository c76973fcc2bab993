import { describeBus } from './bus.fixtures.js';

describeBus('in-process', () => ({}));
