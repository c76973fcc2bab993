export * from './evidence.js';
export { rulingsIn } from './rulings.js';
