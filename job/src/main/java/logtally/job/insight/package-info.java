/** {@code describe} and {@code why}: many queries over the same inputs, whose rows become typed answers. Nothing here prints. */
package logtally.job.insight;
