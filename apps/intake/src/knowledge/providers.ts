import { AnswerQuestions } from './answer-questions.js';
import { EmbedPassages } from './embed-passages.js';
import { Embedders } from './embedders.js';
import { IndexDocuments } from './index-documents.js';
import { Knowledge } from './knowledge.js';

export const knowledgeProviders = [
  AnswerQuestions,
  Embedders,
  EmbedPassages,
  IndexDocuments,
  Knowledge,
];
