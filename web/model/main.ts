export class NLSimMain {}
