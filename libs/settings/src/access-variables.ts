export const accessVariables = {};
