"""Config in, arrays out: rules, players, random numbers and kernels. No pandas, matplotlib or files."""
