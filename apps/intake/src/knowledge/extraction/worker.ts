// The entry point of the thread that reads one file.
import { parentPort, workerData } from 'node:worker_threads';
import { extract, type UploadedFile } from './extract.js';

parentPort?.postMessage(await extract(workerData as UploadedFile));
