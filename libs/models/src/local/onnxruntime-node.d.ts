// Version 1.17.0 names a declaration file that it does not ship.
declare module 'onnxruntime-node' {
  export * from 'onnxruntime-common';
}
