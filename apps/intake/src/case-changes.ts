import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';

/** Tells of the commits of this process at once. Those of other replicas are found by polling. */
@Injectable()
export class CaseChanges {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  announce(caseId: string): void {
    this.emitter.emit(caseId);
  }

  /** Returns the function that ends the watch. */
  watch(caseId: string, onChange: () => void): () => void {
    this.emitter.on(caseId, onChange);
    return () => void this.emitter.off(caseId, onChange);
  }
}
