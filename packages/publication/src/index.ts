export { allowedPhrases } from './courtesies.js';
export { builtIns, configuredContent } from './configured-content.js';
export { parseRepliesFile, textOf, translationsOf, type Translations } from './replies-file.js';
export { placeholderPattern, placeholdersIn, templates, type TemplateName } from './templates.js';
