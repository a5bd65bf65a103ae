/** The name of Amazon Linux 2023 images with one kernel. */
export const ONE_KERNEL = "al2023-ami-2023.*-kernel-6.1-x86_64";
