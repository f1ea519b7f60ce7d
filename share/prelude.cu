// Empty: launchlint precompiles the CUDA headers as the forced includes of this file.
