import type { PersonalData, Shops } from '@makegood/service';
import { conversationLocks, eraseConversations } from './erase-conversations.js';
import { exportConversations } from './export-conversations.js';

export function personalData(shops: Shops): PersonalData {
  return {
    locksFor: conversationLocks,
    erase: (tx, erasing) => eraseConversations(tx, shops.get(erasing.cause.shopId), erasing),
    export: exportConversations,
  };
}
