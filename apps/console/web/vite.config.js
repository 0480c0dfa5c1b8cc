export default {
  logLevel: 'warn',
  build: {
    // One script, so that a tab left open through an upgrade never asks for a part that is gone.
    chunkSizeWarningLimit: 700,
    assetsInlineLimit: 0,
    modulePreload: false,
    reportCompressedSize: false,
    license: { fileName: 'licences.txt' },
    // "use client", in the libraries, means nothing without server rendering.
    rolldownOptions: {
      onLog: (level, log, print) => log.code === 'MODULE_LEVEL_DIRECTIVE' || print(level, log),
    },
  },
};
