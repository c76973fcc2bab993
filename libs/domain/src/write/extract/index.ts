export { extractStatements } from './extract-statements.js';
