export default {
  logLevel: 'warn',
  build: {
    // Only the policy's editor and the overview are apart. A tab left open through an upgrade has all else it needs.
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
